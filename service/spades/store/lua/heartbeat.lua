#!lua
-- Records in KEYS[1] that an API process can write now. The key holds the time of the last heartbeat, and then the
-- start and end of each recent outage, the newest first. A gap of over ARGV[1] ms is an outage; ARGV[2] are kept.
-- The heartbeat is dated ARGV[3], which its sender read just before, since it can arrive after its sender has died.
-- A full Redis refuses a heartbeat as it refuses a move, so being full counts as an outage.

local now = clock()
local times = {}
for word in string.gmatch(redis.call('GET', KEYS[1]) or '0', '%d+') do
  times[#times + 1] = word
end

-- An outage that ends in the future dates from before the clock stepped back. Every turn would be given its time.
while times[3] and tonumber(times[3]) > now do
  table.remove(times, 2)
  table.remove(times, 2)
end

local last, sent = tonumber(times[1]), math.min(ARGV[3], now)
-- A last heartbeat from the future is that of a former master, whose clock was ahead.
times[1] = digits(last > now and sent or math.max(last, sent))
if now - last > tonumber(ARGV[1]) then
  if times[3] and tonumber(times[3]) >= last then -- the outage before it goes on
    times[3] = digits(now)
  else
    table.insert(times, 2, digits(last))
    table.insert(times, 3, digits(now))
  end
end
redis.call('SET', KEYS[1], table.concat(times, ' ', 1, math.min(#times, 1 + 2 * ARGV[2])))
