#!/bin/bash
set -euo pipefail
cat > count.py <<'PYTHON'
import sys
from collections import Counter
from pathlib import Path

words = Path(sys.argv[1]).read_text().lower().split()
print("word,count")
for word, count in Counter(words).most_common():
    print(f"{word},{count}")
PYTHON
python3 count.py sample.txt > counts.csv
