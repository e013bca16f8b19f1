"""Loaded by Schemathesis. A made-up id ends at a 404, so most requests get real ids, and some a body that is valid."""

import json
import os
import re
from pathlib import Path
from random import Random

import schemathesis

REAL = json.loads(Path(os.environ["REAL_REQUESTS"]).read_text())
chance = Random(0)


@schemathesis.hook
def before_call(context, case, kwargs):
    known = REAL.get(f"{case.method.lower()} {re.sub('{.*?}', '{}', case.path)}")
    if not known or chance.random() < 0.15:
        return
    real = chance.choice(known)
    case.path_parameters = dict(zip(re.findall("{(.*?)}", case.path), real["path"], strict=True))
    if isinstance(case.body, dict) and case.body and real["body"] and chance.random() < 0.6:
        wild = chance.choice(sorted(case.body))
        case.body = real["body"] | {wild: case.body[wild]}
