//! `Clock`, and the static methods that every class of moment has.

use super::accessor::Accessor;
use super::formatter::Formatter;
use super::moment::{Kind, Moment};
use super::zones::Zone;
use crate::classes::text::chars;
use crate::{Builder, Call, Result, Runtime, Value};

#[derive(Clone)]
pub(super) struct Clock {
    fixed: Option<i128>,
    zone: Zone,
}

impl From<Clock> for Value {
    fn from(clock: Clock) -> Self {
        Self::native("java.time.Clock", clock)
    }
}

impl Clock {
    pub fn system(runtime: &dyn Runtime) -> Self {
        Self { fixed: None, zone: Zone::server(runtime) }
    }

    pub fn instant(&self, runtime: &dyn Runtime) -> Result<i128> {
        self.fixed.map_or_else(|| Ok(runtime.now()?.timestamp().as_nanosecond()), Ok)
    }

    /// From an argument that is a clock or a zone, if there is one.
    fn of(call: &Call) -> Result<Self> {
        match call.value(0).data::<Self>() {
            Some(clock) => Ok((*clock).clone()),
            None if call.has(0) => Ok(Self { fixed: None, zone: Zone::argument(call, 0)? }),
            None => Ok(Self::system(call.runtime)),
        }
    }
}

pub(super) fn now(runtime: &dyn Runtime) -> Result<Moment> {
    let clock = Clock::system(runtime);
    Moment::in_zone(clock.instant(runtime)?, &clock.zone)
}

pub(super) fn clock(class: Builder) -> Builder {
    fn instant(call: &Call) -> Result<i128> {
        call.this_data::<Clock>()?.instant(call.runtime)
    }
    class
        .methods(&["static Clock systemDefaultZone()", "static Clock system(ZoneId)"], Clock::of)
        .method("static Clock systemUTC()", |_| Ok(Clock { fixed: None, zone: Zone::fixed(0) }))
        .method("static Clock fixed(Instant, ZoneId)", |call| {
            Ok(Clock { fixed: Some(Moment::argument(call, 0)?.instant()), zone: Zone::argument(call, 1)? })
        })
        .method("Instant instant()", |call| Moment::new(Kind::Instant, 0, 0).at_instant(instant(call)?))
        .method("long millis()", |call| Ok(instant(call)?.div_euclid(1_000_000) as i64))
        .method("ZoneId getZone()", |call| Ok(call.this_data::<Clock>()?.zone.clone()))
}

pub(super) fn declare(mut class: Builder, kind: Kind) -> Builder {
    let name = kind.name();
    for parameter in ["", "ZoneId", "Clock"] {
        class = class.closure(&format!("static {name} now({parameter})"), move |call| {
            let clock = Clock::of(call)?;
            Ok(Moment::in_zone(clock.instant(call.runtime)?, &clock.zone)?.as_kind(kind).into())
        });
    }
    class
        .closure(&format!("static {name} from(TemporalAccessor)"), move |call| {
            Ok(Accessor::of(call.value(0))?.to(kind)?.into())
        })
        .closure(&format!("static {name} parse(CharSequence)"), move |call| {
            Formatter::standard(kind)?.parse_as(&chars(call, 0)?, kind)
        })
        .closure(&format!("static {name} parse(CharSequence, DateTimeFormatter)"), move |call| {
            call.data::<Formatter>(1)?.parse_as(&chars(call, 0)?, kind)
        })
        .closure(&format!("static {name} ofInstant(Instant, ZoneId)"), move |call| {
            Ok(Moment::in_zone(Moment::argument(call, 0)?.instant(), &Zone::argument(call, 1)?)?.as_kind(kind).into())
        })
}
