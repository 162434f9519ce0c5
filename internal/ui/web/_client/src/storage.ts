// Small choices, kept for the tab or for the browser. Where the browser blocks that, they last as long as the page.

function memory(storage: () => Storage): { get: (key: string) => string; set: (key: string, value: string) => void } {
  return {
    get(key) {
      try {
        return storage().getItem(key) ?? "";
      } catch {
        return "";
      }
    },
    set(key, value) {
      try {
        storage().setItem(key, value);
      } catch {
        // The store is blocked too, and says so.
      }
    },
  };
}

export const tabMemory = memory(() => sessionStorage);
export const browserMemory = memory(() => localStorage);
