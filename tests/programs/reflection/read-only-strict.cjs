// In strict code, a write to a read-only member of process throws.
'use strict';
for (const key of ['pid', 'platform', 'version', 'arch', 'argv', 'execPath']) {
  try {
    process[key] = 'x';
    console.log(key, process[key]);
  } catch (error) {
    console.log(key, error.name);
  }
}
