const dayjs = require("dayjs");
dayjs.extend(require("dayjs/plugin/utc"));
require("dayjs/locale/fr");
const day = dayjs.utc("2024-02-29T12:00:00Z");
console.log(day.add(1, "year").format(), day.locale("fr").format("dddd D MMMM"), day.diff("2023-01-01T00:00Z", "week"));
