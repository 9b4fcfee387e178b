#!lua
-- Notes in KEYS[1] that an API process can write now. It holds the time of the last beat, and then the start
-- and end of each recent outage, the newest first. A silence of over ARGV[1] ms is one; ARGV[2] are kept.
-- A full Redis refuses this as it refuses a move, which is the point.

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local times = {}
for word in string.gmatch(redis.call('GET', KEYS[1]) or '0', '%d+') do
  times[#times + 1] = word
end

local last = times[1]
times[1] = string.format('%d', now)
if now - last > tonumber(ARGV[1]) then
  if times[3] == last then -- the outage before it goes on
    times[3] = times[1]
  else
    table.insert(times, 2, last)
    table.insert(times, 3, times[1])
  end
end
redis.call('SET', KEYS[1], table.concat(times, ' ', 1, math.min(#times, 1 + 2 * ARGV[2])))
