// What newer browsers can do to a list by themselves.

/** @template T @param {T[]} items @param {(item: T) => string} name */
export function grouped(items, name) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(name(item)) ?? [];
    group.push(item);
    groups.set(name(item), group);
  }
  return groups;
}
