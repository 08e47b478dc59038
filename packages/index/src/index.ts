export type { OrdinalTuning } from './ordinals/field-ordinals.ts';
export { GlobalDictionary, type OrdinalView } from './ordinals/global-dictionary.ts';
export { GlobalOrdinals, hasOrdinals, type OrdinalReport } from './ordinals/global-ordinals.ts';
export { type OrdinalMap, toGlobalIds } from './ordinals/ordinal-map.ts';
export { buildBaseTask, extendTailTask, loadBaseTask, matchBaseTask } from './ordinals/tasks.ts';
