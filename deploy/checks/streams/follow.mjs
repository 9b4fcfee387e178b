const answer = await fetch(process.argv[2]);
console.log(`content-encoding: ${answer.headers.get("content-encoding")}`);
for await (const bytes of answer.body) process.stdout.write(bytes);
