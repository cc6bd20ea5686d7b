"""same_result.py A.json B.json [KEY...]: fails unless B agrees with A.

With no keys, B must have every member of A.
"""

import json
import sys

first, second = (json.load(open(path)) for path in sys.argv[1:3])
wrong = [key for key in sys.argv[3:] or first if first[key] != second.get(key)]
for key in wrong:
    print(f"{key}: {first[key]!r} and {second.get(key)!r}")
sys.exit(bool(wrong))
