const moment = require("moment");
// It requires the locale by a computed path.
moment.locale("de");
console.log(moment.utc("2024-02-29T12:00:00Z").format("LLLL"), moment.duration(100, "minutes").humanize());
