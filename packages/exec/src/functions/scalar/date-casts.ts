export { timeCast as dateCast } from './time/casts.ts';
