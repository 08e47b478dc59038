export type { OrdinalTuning, PinnedOrdinals } from './ordinals/field-ordinals.ts';
export { GlobalDictionary, type OrdinalView } from './ordinals/global-dictionary.ts';
export { GlobalOrdinals, type OrdinalReport } from './ordinals/global-ordinals.ts';
export { type OrdinalMap, toGlobalIds } from './ordinals/ordinal-map.ts';
export { buildBaseTask, extendTailTask, loadBaseTask, matchBaseTask } from './ordinals/tasks.ts';
