-- Every script begins with this. Its last argument is how far the service's clock is ahead of Redis's, in ms.
local ahead = table.remove(ARGV)

-- The time in ms, and as Redis gives it.
local function clock()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000) + ahead, time
end

local function digits(number)
  return string.format('%d', number)
end

-- Gives the command that sent it, since some servers have no sharded pub/sub; or else false, and the error.
local function publish(channel, message)
  local sharded = redis.pcall('SPUBLISH', channel, message)
  if type(sharded) ~= 'table' then
    return 'SPUBLISH'
  end
  return type(redis.pcall('PUBLISH', channel, message)) ~= 'table' and 'PUBLISH', sharded.err
end
