#!lua
-- Sets KEYS[1] to ARGV[2], if it is missing or holds ARGV[1], and keeps it for ARGV[3] ms either way.
-- Returns what it then holds. The first byte is the format, and is not compared.

local current = redis.call('GET', KEYS[1])
if not current or current:sub(2) == ARGV[1]:sub(2) then
  current = ARGV[2]
end
redis.call('SET', KEYS[1], current, 'PX', ARGV[3])
return current
