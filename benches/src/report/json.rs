//! The form that `--json` writes. Times are nanoseconds an item.

use super::{Line, Report};
use serde_json::json;

impl Report {
    pub fn json(&self) -> String {
        let row = |line: &Line| {
            json!({
                "name": line.name,
                "backend": line.backend,
                "ns": line.timing.ns,
                "peer": line.peer,
                "peer_ns": line.timing.peer_ns,
                "ratio": line.timing.ratio,
                "constant_time": line.constant_time,
            })
        };
        format!("{:#}\n", json!({"cpu": self.cpu, "rows": Vec::from_iter(self.lines.iter().map(row))}))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    #[test]
    fn the_file_has_exactly_the_schemas_fields() {
        let expected = json!({"cpu": "A \"fast\" <CPU> & more", "rows": [
            {"name": "scan", "backend": "avx2", "ns": 16000.0, "peer": "libsecp256k1", "peer_ns": 56000.0,
             "ratio": 3.5, "constant_time": true},
            {"name": "msm_4096", "backend": "adx", "ns": 800.0, "peer": "k256", "peer_ns": 400.0,
             "ratio": 0.5, "constant_time": false},
        ]});
        assert_eq!(serde_json::from_str::<Value>(&crate::report::example().json()).unwrap(), expected);
    }
}
