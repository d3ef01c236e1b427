const MOST_REMEMBERED = 50_000;

/** Forgets everything when it is full. For one look-up a mention, that is several times quicker than an LRU cache. */
export function remembering<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size === MOST_REMEMBERED) known.clear();
      value = compute(text);
      known.set(text, value);
    }
    return value;
  };
}
