from django.urls import path

from matches.board import views

urlpatterns = [
    path("series/<int:pk>/board/", views.board, name="board"),
    path("series/<int:pk>/board/poll/", views.poll, name="board-poll"),
    path("series/<int:pk>/board/decide/", views.decide, name="board-decide"),
    path("series/<int:pk>/board/suggest/", views.suggest, name="board-suggest"),
    path("series/<int:pk>/board/resign/", views.resign, name="board-resign"),
    path("series/<int:pk>/board/call-off/", views.call_off, name="board-call-off"),
    path("series/<int:pk>/board/hand-to-bot/", views.hand_to_bot, name="board-hand-to-bot"),
    path("series/<int:pk>/board/bot-round/", views.bot_round, name="board-bot-round"),
    path("series/<int:pk>/board/auto-pass/", views.auto_pass, name="board-auto-pass"),
]
