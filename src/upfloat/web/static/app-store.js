// The app's files in IndexedDB. All that one request has changed is stored in one transaction.

const GENERATION = "";
// The key of a count of the saves. A worker that has missed one may not write over it.

export class OutdatedError extends Error {}

const answerOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export function openDatabase(name) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => ["files", "settings"].forEach((table) => request.result.createObjectStore(table));
  return answerOf(request);
}

export const read = (database, table, key) => answerOf(database.transaction(table).objectStore(table).get(key));

// Resolves only once the browser has flushed the change to its disk.
export function write(database, table, change) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(table, "readwrite", { durability: "strict" });
    const giveUp = (error) => {
      reject(error);
      transaction.abort();
    };
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("The browser did not store it."));
    Promise.resolve(transaction.objectStore(table)).then(change).catch(giveUp);
  });
}

// Fills the folder `home` of Python's file system, and returns a function that stores its changes.
// Pyodide's own IDBFS is not used: it misses a change if the clock, which browsers blur, has not moved.
export async function mount(FS, home, database) {
  const table = database.transaction("files").objectStore("files");
  const [names, records] = await Promise.all([table.getAllKeys(), table.getAll()].map(answerOf));
  let generation = 0;
  FS.mkdirTree(home);
  names.forEach((name, place) => {
    if (name === GENERATION) return (generation = records[place]);
    const path = `${home}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, records[place].content, { canOwn: true });
    FS.utime(path, records[place].time, records[place].time);
  });

  const writeFile = FS.write;
  FS.write = (stream, ...rest) => {
    stream.node.writes = (stream.node.writes ?? 0) + 1;
    return writeFile(stream, ...rest);
  };

  // Gives a mark for each file, which differs after any change to it.
  function marks(folder = FS.lookupPath(home).node, start = "", found = new Map()) {
    for (const [name, node] of Object.entries(folder.contents)) {
      if (FS.isDir(node.mode)) marks(node, `${start}${name}/`, found);
      else found.set(start + name, `${node.id} ${node.writes} ${node.usedBytes} ${node.mtime}`);
    }
    return found;
  }

  let stored = marks();

  // Gives the names of the files that it has written.
  return async function save() {
    const now = marks();
    const changed = [...now.keys()].filter((name) => now.get(name) !== stored.get(name));
    const removed = [...stored.keys()].filter((name) => !now.has(name));
    if (!changed.length && !removed.length) return [];
    const recordOf = (path) => ({ content: FS.readFile(path), time: FS.stat(path).mtime.getTime() });
    const fresh = changed.map((name) => recordOf(`${home}/${name}`));
    await write(database, "files", async (files) => {
      if (((await answerOf(files.get(GENERATION))) ?? 0) !== generation) throw new OutdatedError();
      files.put(generation + 1, GENERATION);
      removed.forEach((name) => files.delete(name));
      changed.forEach((name, place) => files.put(fresh[place], name));
    });
    generation += 1;
    stored = now;
    return changed;
  };
}
