#!lua flags=allow-oom
-- Deletes KEYS[1] if it holds ARGV[1]. The first byte is the format, and is not compared.

if redis.call('GETRANGE', KEYS[1], 1, -1) == ARGV[1]:sub(2) then
  redis.call('DEL', KEYS[1])
end
