from django import forms

from cards.collection.ranges import LONGEST_RANGES


class RangesForm(forms.Form):
    numbers = forms.CharField(
        label="Card numbers",
        max_length=LONGEST_RANGES,
        help_text="Such as 1-20, 23, 45-50, or “all”.",
        widget=forms.Textarea({"rows": 2}),
    )
