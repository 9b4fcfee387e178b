# A program that needs its generated client, and no test.
collect_ignore = ["python"]
