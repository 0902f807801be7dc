//! Local time, in New York.

use crate::assert_prints;

#[test]
fn a_skipped_or_repeated_local_time_takes_the_earlier_offset() {
    assert_prints(
        "console.log(new Date(2026, 2, 8, 2, 30), new Date(2026, 10, 1, 1, 30))",
        "2026-03-08T07:30:00.000Z 2026-11-01T05:30:00.000Z",
    );
}

#[test]
fn daylight_saving_goes_on_to_the_end_of_time() {
    assert_prints(
        "print(new Date(270000, 6, 1).getTimezoneOffset(), new Date(270000, 0, 1).getTimezoneOffset())",
        "240 300",
    );
}

#[test]
fn a_date_is_written_in_local_time() {
    assert_prints(
        "const date = new Date('2026-07-04T04:05:06Z'); print(date, '|', date.toLocaleString())",
        "Sat Jul 04 2026 00:05:06 GMT-0400 (EDT) | 7/4/2026, 12:05:06 AM",
    );
}

#[test]
fn a_date_of_any_year_is_read_back_from_its_text() {
    assert_prints(
        "const wrong = [];
        for (let time = -8.64e15; time <= 8.64e15; time += Math.abs(time) < 1e14 ? 30000001000 : 9000000001000) {
            const date = new Date(time);
            wrong.push(...[date.toString(), date.toUTCString(), date.toISOString()].filter(text => Date.parse(text) !== time));
        }
        console.log(wrong.slice(0, 3))",
        "[]",
    );
}

#[test]
fn a_zone_with_no_name_of_its_own_is_called_by_its_offset() {
    let mut command = crate::Project::new(&[]).command(&["run", "-e", "console.log(new Date(0).toTimeString())"]);
    let output = command.current_dir(".").env("TZ", "UTC+3").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "21:00:00 GMT-0300 (GMT-03:00)\n");
}
