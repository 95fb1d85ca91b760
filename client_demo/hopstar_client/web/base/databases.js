/** IndexedDB, with promises. A worker can use this too. */

/** What only makes a start quicker, and goes with the download. */
export const DERIVED_DATABASE = "hopstar.v1.derived";

/** The database of a profile's local games. @param {string} profile */
export const gamesDatabase = (profile) => `hopstar.v1.games${profile && `.@${profile}`}`;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** It is opened when it is first used, and again after the browser or another tab has closed it. */
export class Database {
  #name;
  #stores;
  /** @type {Promise<IDBDatabase> | null} */
  #opening = null;

  /** @param {string} name @param {string[]} stores */
  constructor(name, stores) {
    this.#name = name;
    this.#stores = stores;
  }

  /**
   * One transaction, which has reached the disk when this resolves.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(stores: Record<string, IDBObjectStore>) => T | Promise<T>} work It may await only
   *   requests to these stores.
   */
  async transact(mode, work) {
    this.#opening ??= this.#open();
    try {
      const transaction = (await this.#opening).transaction(this.#stores, mode, {
        durability: "strict",
      });
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const stores = this.#stores.map((name) => [name, transaction.objectStore(name)]);
      const [result] = await Promise.all([work(Object.fromEntries(stores)), committed]);
      return result;
    } catch (error) {
      // Safari loses its connections while a page is in the background, and says nothing.
      this.#close();
      throw error;
    }
  }

  async #open() {
    const request = indexedDB.open(this.#name, 1);
    request.onupgradeneeded = () => {
      for (const name of this.#stores) request.result.createObjectStore(name);
    };
    const database = await resultOf(request);
    database.onversionchange = database.onclose = () => this.#close();
    return database;
  }

  #close() {
    this.#opening?.then((database) => database.close()).catch(() => {});
    this.#opening = null;
  }
}
