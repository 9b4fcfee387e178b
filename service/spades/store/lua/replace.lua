#!lua flags=allow-oom
-- Sets KEYS[1] to ARGV[2] if it holds ARGV[1], which is empty for a missing key. Returns what it then holds.

if (redis.call('GET', KEYS[1]) or '') == ARGV[1] then
  redis.call('SET', KEYS[1], ARGV[2], 'KEEPTTL')
end
return redis.call('GET', KEYS[1])
