#!lua flags=allow-oom
-- Deletes KEYS[1] if it holds ARGV[1].

if redis.call('GET', KEYS[1]) == ARGV[1] then
  redis.call('DEL', KEYS[1])
end
