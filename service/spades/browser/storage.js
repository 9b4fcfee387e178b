// The browser's storage. Where it is blocked, values last only as long as the page.

const unsaved = new Map();

export function read(storage, name) {
  try {
    return unsaved.get(storage + name) ?? JSON.parse(window[storage].getItem(`spades.${name}`));
  } catch {
    return null;
  }
}

export function write(storage, name, value) {
  try {
    window[storage].setItem(`spades.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(storage + name, value);
  }
}

export const preferences = () => read("localStorage", "preferences") ?? {};
export const prefer = (choices) => write("localStorage", "preferences", { ...preferences(), ...choices });
