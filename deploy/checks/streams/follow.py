import sys

import httpx

with httpx.stream("GET", sys.argv[1], timeout=None, trust_env=False) as answer:
    print("content-encoding:", answer.headers.get("content-encoding"), flush=True)
    for line in answer.iter_lines():
        print(line, flush=True)
