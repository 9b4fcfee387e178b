#!lua
-- Sets KEYS[1] to ARGV[2] for ARGV[3] ms, if it is missing or holds ARGV[1]. Returns what it then holds.

local current = redis.call('GET', KEYS[1])
if current and current ~= ARGV[1] then
  return current
end
redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3])
return ARGV[2]
