// The work of a private activity. It lasts as long as the tab, unless the device is the reader's own.
import { promisifyRequest as result } from "idb-keyval";
import { DATABASE, entriesIn, ERA, removeInherited, together } from "./shelves.js";

export const isEmpty = (work) => Object.values(work).every((part) => !Object.values(part).some(Boolean));

export function putInto(stores, work) {
  for (const [kind, part] of Object.entries(work)) {
    for (const [key, value] of Object.entries(part)) stores[kind].put(value, key);
  }
}

/**
 * Work has the form `{activities, fields}`, as in an exported file. A tab that holds work of its own
 * goes on with that, whatever another tab has put on the device. `tell` hears where the work is.
 */
export function privateWork(id, tell = () => {}) {
  const [inTab, own] = [`${DATABASE} ${id}`, `own ${id}`];
  const ranges = { activities: id, fields: IDBKeyRange.bound(`${id}/`, `${id}/\uffff`) };
  const remove = (stores) => Object.entries(ranges).forEach(([kind, range]) => stores[kind].delete(range));

  /** One transaction, so that nothing is written to the device after another tab has said no. */
  const withState = (task) =>
    together(async (stores) => {
      const part = async (kind) => Object.fromEntries(await entriesIn(stores[kind], ranges[kind]));
      const setting = (name) => result(stores.settings.get(name));
      const [isOwn, era, activities, fields] = await Promise.all([setting(own), setting(ERA), part("activities"), part("fields")]);
      const held = JSON.parse(sessionStorage.getItem(inTab));
      if (held && held.era !== era) sessionStorage.removeItem(inTab);
      const [device, tab] = [{ activities, fields }, held?.era === era ? held?.work : undefined];
      const state = { device, tab, work: tab ?? device, isLasting: Boolean(isOwn) && !tab };
      tell(state);
      return task(state, stores, (work) => sessionStorage.setItem(inTab, JSON.stringify({ era, work })));
    });

  /** `change` is given the work, and returns what is to be added to it. */
  const add = (change) =>
    withState(({ work, isLasting }, stores, hold) => {
      const added = change(work);
      if (isLasting) putInto(stores, added);
      else hold({ activities: { ...work.activities, ...added.activities }, fields: { ...work.fields, ...added.fields } });
    });

  return {
    state: () => withState((state) => state),
    add,
    get: (kind, key) => withState(({ work }) => work[kind][key]),
    put: (kind, key, value) => add(() => ({ [kind]: { [key]: value } })),
    update: (kind, key, change) => add((work) => ({ [kind]: { [key]: change(work[kind][key]) } })),

    async moveToDevice() {
      await withState(({ work }, stores) => {
        remove(stores);
        putInto(stores, work);
        stores.settings.put(true, own);
      });
      sessionStorage.removeItem(inTab);
    },

    async moveToTab() {
      await withState(({ work }, stores, hold) => {
        if (!isEmpty(work)) hold(work);
        remove(stores);
        stores.settings.delete(own);
      });
      await removeInherited(ranges);
    },
  };
}
