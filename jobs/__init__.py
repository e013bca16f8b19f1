"""Background work. The Job row is the truth; Celery only carries word that a row is due."""
