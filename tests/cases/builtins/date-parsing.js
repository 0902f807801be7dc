for (const text of [
  "Tue, 31 Mar 2026 21:05:30 GMT",
  "March 31, 2026 9:05 PM EST",
  "31-Mar-26 12:00 am +0130",
  "3/31/99 21:05:30.25 UTC",
  "2026/3/31 GMT-8",
  "2026-03-31 21:05Z",
  "2026-03-31T21:05:30.123456+0100",
  "Tue Mar 31 21:05:30 PDT 2026",
  "Tuesday 2026 March 31 (a (nested) note) Z",
  "2026-02-30",
  "2026-03-31T24:00Z",
  "2026-03-31T24:01Z",
  "2026-13-01",
  "31/3/2026",
  "March 31 2026 soon",
  "March",
  "",
]) {
  console.log(text, "->", new Date(text));
}
