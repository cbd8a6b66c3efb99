'use strict';

module.exports = { WriteWrap: class WriteWrap {} };
