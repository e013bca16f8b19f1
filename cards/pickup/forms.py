from pathlib import PurePath
from typing import Any

from django import forms

from cards.pickup.models import LONGEST_NAME


class ImportForm(forms.Form):
    name = forms.CharField(label="Name of the set", max_length=LONGEST_NAME, required=False)
    file = forms.FileField(label="Sheet", required=False, help_text="CSV, Excel or OpenDocument.")
    text = forms.CharField(
        label="Or paste the rows", widget=forms.Textarea({"rows": 5, "wrap": "off"}), required=False, strip=False
    )
    replace = forms.BooleanField(label="Replace my set of this name", required=False)
    skip_bad_rows = forms.BooleanField(label="Leave out the rows that have a problem", required=False)

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["text"].strip()):
            raise forms.ValidationError("Choose a file or paste the rows: one of the two.")

    def arguments(self) -> dict[str, Any]:
        """Those of `import_cards`."""
        given = dict(self.cleaned_data)
        file, text = given.pop("file"), given.pop("text")
        name = given["name"] or (PurePath(file.name).stem[:LONGEST_NAME] if file else "")
        return given | {"name": name, "content": file.read() if file else text}
