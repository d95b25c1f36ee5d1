use std::fmt::{self, Display, Formatter};
use std::time::Duration;

/// In Markdown.
pub struct Table {
    caption: String,
    rows: Vec<Row>,
}

struct Row {
    cells: [String; 5],
    /// None without a target.
    is_met: Option<bool>,
}

impl Table {
    pub fn new(caption: String) -> Self {
        Self { caption, rows: Vec::new() }
    }

    pub fn time(&mut self, measure: &str, (time, baseline): (Duration, Duration), baseline_name: &str, most: f64) {
        let figures = [time, baseline].map(|time| time.as_secs_f64() * 1000.0);
        self.ratio(measure, figures, "ms", baseline_name, most);
    }

    /// A figure with no target.
    pub fn comparison(&mut self, measure: &str, times: (Duration, Duration), baseline_name: &str) {
        self.time(measure, times, baseline_name, f64::INFINITY);
        if let Some(Row { cells: [.., most], is_met }) = self.rows.last_mut() {
            (*most, *is_met) = (String::new(), None);
        }
    }

    pub fn ratio(&mut self, measure: &str, [figure, baseline]: [f64; 2], unit: &str, baseline_name: &str, most: f64) {
        let ratio = figure / baseline;
        let cells = [
            measure.to_owned(),
            format!("{figure:.1} {unit}"),
            format!("{baseline_name}: {baseline:.1} {unit}"),
            format!("{ratio:.2}"),
            most.to_string(),
        ];
        self.rows.push(Row { cells, is_met: Some(ratio <= most) });
    }

    pub fn memory(&mut self, measure: &str, megabytes: f64, most: f64) {
        let cells = [measure.into(), format!("{megabytes:.1} MB"), String::new(), String::new(), format!("{most} MB")];
        self.rows.push(Row { cells, is_met: Some(megabytes <= most) });
    }

    pub fn has_miss(&self) -> bool {
        self.rows.iter().any(|row| row.is_met == Some(false))
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.caption)?;
        writeln!(f, "| Measure | Result | Baseline | Ratio | At most | Target |")?;
        write!(f, "| --- | ---: | --- | ---: | ---: | --- |")?;
        self.rows.iter().try_for_each(|Row { cells, is_met }| {
            write!(
                f,
                "\n| {} | {} |",
                cells.join(" | "),
                is_met.map_or("", |is_met| if is_met { "met" } else { "**missed**" })
            )
        })
    }
}
