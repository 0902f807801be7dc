//! The methods that read a number from a date (21.4.4.2 to 21.4.4.19, 21.4.4.44 and B.2.3.1).

use super::DateValue;
use super::calendar::MS_PER_MINUTE;
use super::fields::{
    date_from_time, hour_from_time, min_from_time, month_from_time, ms_from_time, sec_from_time, week_day,
    year_from_time,
};
use super::zone::local_time;
use crate::model::events::{builtin, spec};
use crate::model::execution::Agent;
use crate::model::objects::Arguments;
use crate::model::objects::ordinary::require_internal_slot;
use crate::model::types::{Completion, Value};

/// They differ only in their last step.
macro_rules! getters {
    ($($title:literal, $id:literal: $name:ident = |$agent:pat_param, $tv:ident| $result:expr;)*) => {$(
        #[spec(builtin, $title, $id)]
        pub(super) fn $name(agent: &mut Agent, arguments: &Arguments<'_>) -> Completion<Value> {
            let (_, DateValue(date_value)) = require_internal_slot(agent, arguments.this, "a Date")?;
            let Some($tv) = date_value.get() else { return Ok(f64::NAN.into()) };
            let $agent = &*agent;
            Ok($result.into())
        }
    )*};
}

getters! {
    "Date.prototype.getDate", "sec-date.prototype.getdate":
        get_date = |agent, tv| date_from_time(agent, local_time(agent, tv));
    "Date.prototype.getDay", "sec-date.prototype.getday":
        get_day = |agent, tv| week_day(agent, local_time(agent, tv));
    "Date.prototype.getFullYear", "sec-date.prototype.getfullyear":
        get_full_year = |agent, tv| year_from_time(agent, local_time(agent, tv));
    "Date.prototype.getHours", "sec-date.prototype.gethours":
        get_hours = |agent, tv| hour_from_time(agent, local_time(agent, tv));
    "Date.prototype.getMilliseconds", "sec-date.prototype.getmilliseconds":
        get_milliseconds = |agent, tv| ms_from_time(agent, local_time(agent, tv));
    "Date.prototype.getMinutes", "sec-date.prototype.getminutes":
        get_minutes = |agent, tv| min_from_time(agent, local_time(agent, tv));
    "Date.prototype.getMonth", "sec-date.prototype.getmonth":
        get_month = |agent, tv| month_from_time(agent, local_time(agent, tv));
    "Date.prototype.getSeconds", "sec-date.prototype.getseconds":
        get_seconds = |agent, tv| sec_from_time(agent, local_time(agent, tv));
    "Date.prototype.getTime", "sec-date.prototype.gettime":
        get_time = |_, tv| tv;
    "Date.prototype.getTimezoneOffset", "sec-date.prototype.gettimezoneoffset":
        get_timezone_offset = |agent, tv| (tv - local_time(agent, tv)) as f64 / MS_PER_MINUTE as f64;
    "Date.prototype.getUTCDate", "sec-date.prototype.getutcdate":
        get_utc_date = |agent, tv| date_from_time(agent, tv);
    "Date.prototype.getUTCDay", "sec-date.prototype.getutcday":
        get_utc_day = |agent, tv| week_day(agent, tv);
    "Date.prototype.getUTCFullYear", "sec-date.prototype.getutcfullyear":
        get_utc_full_year = |agent, tv| year_from_time(agent, tv);
    "Date.prototype.getUTCHours", "sec-date.prototype.getutchours":
        get_utc_hours = |agent, tv| hour_from_time(agent, tv);
    "Date.prototype.getUTCMilliseconds", "sec-date.prototype.getutcmilliseconds":
        get_utc_milliseconds = |agent, tv| ms_from_time(agent, tv);
    "Date.prototype.getUTCMinutes", "sec-date.prototype.getutcminutes":
        get_utc_minutes = |agent, tv| min_from_time(agent, tv);
    "Date.prototype.getUTCMonth", "sec-date.prototype.getutcmonth":
        get_utc_month = |agent, tv| month_from_time(agent, tv);
    "Date.prototype.getUTCSeconds", "sec-date.prototype.getutcseconds":
        get_utc_seconds = |agent, tv| sec_from_time(agent, tv);
    "Date.prototype.getYear", "sec-date.prototype.getyear":
        get_year = |agent, tv| year_from_time(agent, local_time(agent, tv)) - 1900;
    "Date.prototype.valueOf", "sec-date.prototype.valueof":
        value_of = |_, tv| tv;
}
