/**
 * Applies one commit, if its writer still owns the partition and the store is as the writer left it.
 * A script does not roll back, so everything is checked before the first write. Running it twice does no harm.
 *
 * KEYS[1]   the partition's control hash
 * KEYS[2…]  the tables that are written
 * ARGV      the epoch; the count of commits before this one, and after it; then three for each write: an
 *           index into KEYS, negative to remove; the field; the value
 * Returns   'done', 'taken' (by another ranker), or 'rewound' (emptied or rolled back)
 */
export const COMMIT_SCRIPT = `
local control, epoch, before, after = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local found = redis.call('HMGET', control, 'epoch', 'commits')
if not found[1] then return 'rewound' end
if found[1] ~= epoch then return 'taken' end
if found[2] == after then return 'done' end
if found[2] ~= before then return 'rewound' end
for index = 2, #KEYS do redis.call('HLEN', KEYS[index]) end

redis.call('HSET', control, 'commits', after)
for at = 4, #ARGV, 3 do
  local index = tonumber(ARGV[at])
  if index > 0 then
    redis.call('HSET', KEYS[index], ARGV[at + 1], ARGV[at + 2])
  else
    redis.call('HDEL', KEYS[-index], ARGV[at + 1])
  end
end
return 'done'
`;
