/**
 * Stands in for `node:fs/promises`. It passes calls on to real files, while it keeps track of what a disk would hold
 * if the power failed now. It can fail any call, and stop at any call as a process that dies does.
 */

import * as fs from 'node:fs';
import { basename, join } from 'node:path';

function applied(bytes, { offset, data, size }) {
  const result = Buffer.alloc(size ?? Math.max(bytes.length, offset + data.length));
  bytes.copy(result);
  data?.copy(result, offset);
  return result;
}

export class Disk {
  static current = null;
  isDead = false;
  /** By the number of the call: an error's code, `short`, or `die`. */
  faults = new Map();
  callCount = 0;
  /** While it is set, no file can grow. */
  isFull = false;
  #names = new Map();
  #syncedNames = new Map();
  #nameChanges = [];

  /** `skipsSync` says which syncs are to do nothing, to show that they are needed. */
  constructor(folder, random, skipsSync = () => false) {
    Object.assign(this, { folder, random, skipsSync });
    Disk.current = this;
  }

  /** Gives whether a read or write is to be cut short. `partly` is what a call that fails may have done first. */
  call(partly = () => {}) {
    const fault = this.faults.get(++this.callCount);
    this.isDead ||= fault === 'die';
    if (!this.isDead && (!fault || fault === 'short')) return fault === 'short';
    if (fault && this.random() < 0.5) partly();
    throw Object.assign(new Error(`injected ${fault}`), { code: this.isDead ? 'EIO' : fault });
  }

  changeNames(change) {
    change(this.#names);
    this.#nameChanges.push(change);
  }

  open(path, flags) {
    this.call();
    const name = basename(path);
    const fd = fs.openSync(path, flags);
    const isFolder = fs.fstatSync(fd).isDirectory();
    const file = this.#names.get(name) ?? { changes: [] };
    if (flags !== 'r' && !this.#names.has(name)) this.changeNames((names) => names.set(name, file));
    if (flags === 'w') file.changes.push({ size: 0 });
    const write = (data, offset) => {
      if (this.isFull && offset + data.length > fs.fstatSync(fd).size)
        throw Object.assign(new Error('injected ENOSPC'), { code: 'ENOSPC' });
      fs.writeSync(fd, data, 0, data.length, offset);
      file.changes.push({ offset, data: Buffer.from(data) });
    };
    const sync = async () => {
      // As on Linux, what a failed sync was to write may be dropped, and the next sync does not write it.
      this.call(() => {
        for (const change of file.changes) change.isDropped ||= !change.isSynced;
      });
      if (this.skipsSync(isFolder ? 'folder' : name)) return;
      if (path === this.folder) [this.#syncedNames, this.#nameChanges] = [new Map(this.#names), []];
      for (const change of file.changes) change.isSynced ||= !change.isDropped;
    };
    return {
      fd,
      sync,
      datasync: sync,
      close: async () => fs.closeSync(fd),
      stat: async () => fs.fstatSync(fd),
      read: async (bytes, from, length, offset) => ({
        bytesRead: fs.readSync(fd, bytes, from, this.call() ? Math.ceil(length / 2) : length, offset),
      }),
      write: async (bytes, from, length, offset) => {
        const half = bytes.subarray(from, from + Math.ceil(length / 2));
        const data = this.call(() => write(half, offset)) ? half : bytes.subarray(from, from + length);
        write(data, offset);
        return { bytesWritten: data.length };
      },
      truncate: async (size) => {
        this.call();
        fs.ftruncateSync(fd, size);
        file.changes.push({ size });
      },
    };
  }

  /** Keeps what was synced. Each other change is kept, lost or torn. */
  losePower() {
    const names = new Map(this.#syncedNames);
    for (const change of this.#nameChanges) if (this.random() < 0.5) change(names);
    for (const name of fs.readdirSync(this.folder)) fs.rmSync(join(this.folder, name));
    for (const [name, file] of names) {
      const bytes = file.changes.reduce((before, change) => applied(before, this.#survivor(change)), Buffer.alloc(0));
      names.set(name, { changes: [{ offset: 0, data: bytes, isSynced: true }] });
      fs.writeFileSync(join(this.folder, name), bytes);
    }
    [this.#names, this.#syncedNames, this.#nameChanges] = [names, new Map(names), []];
  }

  #survivor(change) {
    const fate = change.isSynced ? 0 : Math.floor(this.random() * 4);
    if (fate === 0) return change;
    if (fate === 1 || !change.data) return { offset: 0, data: Buffer.alloc(0) };
    const cut = Math.floor(this.random() * change.data.length);
    return fate === 2
      ? { ...change, data: change.data.subarray(0, cut) }
      : { offset: change.offset + cut, data: change.data.subarray(cut) };
  }

  rename(from, to) {
    const [oldName, newName] = [basename(from), basename(to)];
    const file = this.#names.get(oldName);
    const rename = () => {
      fs.renameSync(from, to);
      this.changeNames((names) => names.set(newName, file).delete(oldName));
    };
    this.call(rename);
    rename();
  }
}

export const promises = {
  open: async (path, flags) => Disk.current.open(path, flags),
  rename: async (from, to) => Disk.current.rename(from, to),
  mkdir: async (...args) => fs.mkdirSync(...args),
  async readdir(path) {
    Disk.current.call();
    return fs.readdirSync(path);
  },
  async rm(path, options) {
    Disk.current.call();
    fs.rmSync(path, options);
    Disk.current.changeNames((names) => names.delete(basename(path)));
  },
  async writeFile(file, bytes) {
    for (let done = 0; done < bytes.length; )
      done += (await file.write(bytes, done, bytes.length - done, done)).bytesWritten;
  },
};
