from zipfile import ZipFile

from django.apps import apps


def everything():
    """Every row, as the models read it."""
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


def rewritten(source, target, entry, change):
    """A copy of a backup, sound as an archive, with one entry changed; or left out, if `change` gives None."""
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            content = change(old.read(name)) if name == entry else old.read(name)
            if content is not None:
                new.writestr(name, content)
    return target
