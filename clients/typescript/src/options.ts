/** Throws for a misspelt option, which plain JavaScript would pass over in silence. */
export function checkOptions(options: object, ...known: string[]): void {
  const isObject = typeof options === "object";
  const unknown = isObject ? Object.keys(options).find((name) => !known.includes(name)) : options;
  if (unknown !== undefined) {
    throw new TypeError(`There is no option "${unknown}". There are: {${known.join(", ")}}.`);
  }
}
