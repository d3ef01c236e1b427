/**
 * Makes the caller a partition's only writer. Running it twice does no harm.
 *
 * KEYS[1]  the partition's control hash
 * ARGV     the new epoch, the store's format, the number of partitions
 * Returns  format, partitions, commits, position, published, outbox. Where the first two are not the
 *          caller's, nothing was written. An earlier format is read in place, so it becomes the caller's.
 */
export const CLAIM_SCRIPT = `
local control, epoch, format, partitions = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local found = redis.call('HMGET', control, 'format', 'partitions')
if not found[1] then
  redis.call('HSET', control, 'format', format, 'partitions', partitions, 'commits', '0', 'epoch', epoch)
elseif tonumber(found[1]) <= tonumber(format) and found[2] == partitions then
  redis.call('HSET', control, 'format', format, 'epoch', epoch)
end
return redis.call('HMGET', control, 'format', 'partitions', 'commits', 'position', 'published', 'outbox')
`;
