// First: printf '\357\273\277#!/usr/bin/env node\n' >a.js
try { console.log(require('./a')); } catch (e) { console.log(e.name); }
