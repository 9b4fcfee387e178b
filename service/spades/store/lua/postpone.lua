#!lua flags=allow-oom
-- Moves member ARGV[1] of the set KEYS[1] from the time ARGV[2] to ARGV[3], unless a commit has set another.

if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) == tonumber(ARGV[2]) then
  redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
end
