#!lua flags=allow-oom
-- Notes in KEYS[2] that a caller's calls were failing from ARGV[1] ms ago until ARGV[2] ms ago, unless their
-- game (KEYS[1]) is gone. ARGV[3] is 1 if that was their own doing. It holds the start, the end and that flag
-- of the latest run of failures, which a gap of ARGV[4] ms ends, and it is kept for ARGV[5] ms.

if redis.call('EXISTS', KEYS[1]) == 0 then
  return
end
local now = clock()
local start, end_, own = now - ARGV[1], now - ARGV[2], tonumber(ARGV[3])
local old_start, old_end, old_own = string.match(redis.call('GET', KEYS[2]) or '', '(%d+) (%d+) (%d)')
if old_start and start - old_end < tonumber(ARGV[4]) then
  start, end_, own = math.min(start, old_start), math.max(end_, old_end), math.max(own, old_own)
end
redis.call('SET', KEYS[2], string.format('%d %d %d', start, end_, own), 'PX', ARGV[5])
