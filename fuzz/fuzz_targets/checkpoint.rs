//! Any bytes give a total or a one-line error, with their checksums as they are and mended.
#![no_main]

use libfuzzer_sys::fuzz_target;
use queens::ledger::Ledger;
use queens_fuzz::assert_plain_line;

fuzz_target!(|input: &[u8]| {
    merge(input);
    merge(with_right_checksums(&String::from_utf8_lossy(input)).as_bytes());
});

fn merge(file: &[u8]) {
    let mut ledger = Ledger::new();
    if let Err(error) = ledger.add("first", file) {
        return assert_plain_line(error);
    }
    let once = ledger.merge();
    once.notes().iter().for_each(assert_plain_line);
    let total = once.total().map_err(assert_plain_line);
    // Work that is handed in twice counts once.
    let twice = ledger.add("second", file).unwrap().merge();
    assert_eq!(twice.total().map_err(assert_plain_line), total);
}

/// A mutated line would otherwise fail its checksum, and its fields would never be read.
fn with_right_checksums(text: &str) -> String {
    let mut seed = 0;
    let seal = |line: &str| {
        let fields = line.rsplit_once(' ').map_or(line, |(fields, _)| fields);
        let plan =
            fields.rsplit_once("plan=").and_then(|(_, plan)| u32::from_str_radix(plan, 16).ok());
        let mut crc = crc32fast::Hasher::new_with_initial(if plan.is_some() { 0 } else { seed });
        crc.update(fields.as_bytes());
        seed = plan.unwrap_or(seed);
        format!("{fields} {:08x}\n", crc.finalize())
    };
    text.lines().map(seal).collect()
}
