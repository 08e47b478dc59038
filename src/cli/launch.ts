#!/usr/bin/env node
/** The entry of the command. */

import { bundled } from './bundled.ts';

bundled('main');
