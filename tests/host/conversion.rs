use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use ref262::host::inspect;
use ref262::{Agent, Error, Halt, Limits};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_bytes::ByteBuf;
use serde_json::json;

use crate::values::assert_every_limit_holds;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Point,
    Circle(f64),
    Line(i32, i32),
    Box { width: u8 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Drawing {
    title: Option<String>,
    #[serde(default)]
    shapes: Vec<Shape>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Nest {
    Leaf(u8),
    Branch(Vec<Nest>),
}

#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(data: T, shown: &str) {
    let mut agent = Agent::new();
    let value = agent.to_value(&data).unwrap();
    assert_eq!(inspect(&value), shown);
    assert_eq!(agent.from_value::<T>(&value).unwrap(), data);
}

fn read_in<T: DeserializeOwned>(agent: &mut Agent, script: &str) -> Result<T, Error> {
    let value = agent.evaluate_script("a.js", script)?;
    agent.from_value(&value)
}

fn read<T: DeserializeOwned>(script: &str) -> T {
    read_in(&mut Agent::new(), script).unwrap()
}

#[track_caller]
fn refusal<T: DeserializeOwned + Debug>(script: &str) -> String {
    match read_in::<T>(&mut Agent::new(), script) {
        Err(Error::Conversion(error)) => format!("{}: {}", error.path(), error.message()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn data_is_laid_out_as_in_json() {
    round_trip(Drawing { title: None, shapes: vec![Shape::Point] }, "{ title: null, shapes: [ 'Point' ] }");
    round_trip(Shape::Circle(0.5), "{ Circle: 0.5 }");
    round_trip(Shape::Line(-1, 2), "{ Line: [ -1, 2 ] }");
    round_trip(Shape::Box { width: 3 }, "{ Box: { width: 3 } }");
    round_trip(((), 'é', "😀".to_owned(), Some(false)), "[ null, 'é', '😀', false ]");
    round_trip(json!({ "a": [1, -2, 0.5, null] }), "{ a: [ 1, -2, 0.5, null ] }");
}

#[test]
fn serdes_other_layouts_work() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "type")]
    enum Tagged {
        Sized {
            size: u64,
            #[serde(flatten)]
            rest: BTreeMap<String, i8>,
        },
    }
    let tagged = Tagged::Sized { size: u64::MAX, rest: [("x".to_owned(), -1)].into() };
    round_trip(tagged, "{ type: 'Sized', size: 18446744073709551615n, x: -1 }");
    round_trip(Nest::Branch(vec![Nest::Leaf(1)]), "[ 1 ]");
}

#[test]
fn an_integer_is_never_rounded() {
    round_trip((1i64 << 53) - 1, "9007199254740991");
    round_trip(1u64 << 53, "9007199254740992n");
    round_trip(i64::MIN, "-9223372036854775808n");
    round_trip(i128::MIN, "-170141183460469231731687303715884105728n");
    round_trip(u128::MAX, "340282366920938463463374607431768211455n");
    assert_eq!(read::<(u8, u8, i128, f64)>("[5n, -0, 0.5 * 4, 2n ** 60n]"), (5, 0, 2, (1u64 << 60) as f64));
    assert!(refusal::<u64>("2 ** 53").contains("not a safe integer"));
    assert!(refusal::<u128>("2n ** 128n").contains("128 bits"));
    assert!(refusal::<u64>("2n ** 64n").contains("expected u64"));
    assert!(refusal::<i32>("1.5").contains("expected i32"));
    assert!(refusal::<i32>("NaN").contains("expected i32"));
    assert!(refusal::<i32>("'1'").contains("expected i32"));
    assert!(refusal::<f64>("2n ** 53n + 1n").contains("does not fit"));
    assert!(refusal::<f64>("2n ** 2000n").contains("does not fit"));
    assert!(refusal::<f32>("1e300").contains("does not fit"));
}

#[test]
fn floats_keep_their_special_values() {
    let mut agent = Agent::new();
    let value = agent.to_value(&[f64::NAN, -0.0, f64::NEG_INFINITY, 1e300]).unwrap();
    assert_eq!(inspect(&value), "[ NaN, -0, -Infinity, 1e+300 ]");
    assert_eq!(format!("{:?}", agent.from_value::<Vec<f64>>(&value).unwrap()), "[NaN, -0.0, -inf, 1e300]");
    round_trip(0.1f32, "0.10000000149011612");
}

#[test]
fn keys_are_data() {
    round_trip(json!({ "__proto__": { "a": 1 } }), "{ ['__proto__']: { a: 1 } }");
    round_trip(BTreeMap::from([(-1i128, 1), (2, 2), (1 << 70, 3)]), "{ '2': 2, '-1': 1, '1180591620717411303424': 3 }");
    round_trip(BTreeMap::from([(true, 1)]), "{ true: 1 }");
    assert!(refusal::<BTreeMap<u8, u8>>("({ 1: 1, '01': 2 })").starts_with(r#"value["01"]: invalid type: string"#));
    let error = Agent::new().to_value(&[BTreeMap::from([((1, 2), 3)])]).unwrap_err();
    assert!(error.to_string().starts_with("Cannot convert value[0]: a key must be"), "{error}");

    let mut agent = Agent::new();
    agent.evaluate_script("a.js", "Object.defineProperty(Object.prototype, 'a', { set() { throw 1 } })").unwrap();
    assert_eq!(inspect(&agent.to_value(&json!({ "a": 1 })).unwrap()), "{ a: 1 }");
}

#[test]
fn collections_and_bytes_are_read() {
    assert_eq!(read::<BTreeMap<(u8, u8), u8>>("new Map([[[1, 2], 3]])"), [((1, 2), 3)].into());
    assert_eq!(read::<BTreeSet<u8>>("new Set([2, 1])"), [1, 2].into());
    assert_eq!(read::<Vec<Option<u8>>>("new Proxy([1, , 3], {})"), [Some(1), None, Some(3)]);
    assert_eq!(read::<Vec<i64>>("new BigInt64Array([-1n])"), [-1]);
    round_trip(ByteBuf::from([1, 255]), "Uint8Array(2) [ 1, 255 ]");
    for bytes in ["all.subarray(1)", "new DataView(all.buffer, 1)", "all.buffer.slice(1)", "[2, 3]"] {
        let script = format!("const all = Uint8Array.of(1, 2, 3); {bytes}");
        assert_eq!((read::<ByteBuf>(&script).into_vec(), read::<Vec<u8>>(&script)), (vec![2, 3], vec![2, 3]));
    }
    let detached = read_in::<ByteBuf>(&mut Agent::new(), "const a = new Uint8Array(1); a.buffer.transfer(); a");
    assert_eq!(detached.unwrap_err().exception().unwrap().name(), Some("TypeError"));
}

#[test]
fn an_object_with_hidden_data_is_read_whole_or_refused() {
    let script = "[new Date(0), Object(1), Object.assign(new RangeError('far'), { code: 5 })]";
    let expected = json!(["1970-01-01T00:00:00.000Z", 1, { "name": "RangeError", "message": "far", "code": 5 }]);
    assert_eq!(read::<serde_json::Value>(script), expected);
    for script in ["() => 1", "Symbol()", "/a/", "new WeakMap", "Promise.resolve()", "[].values()", "new Date(NaN)"] {
        assert!(refusal::<serde_json::Value>(script).starts_with("value: invalid type"), "{script}");
    }
}

#[test]
fn a_struct_takes_undefined_as_absent_and_skips_what_it_does_not_name() {
    let drawing: Drawing = read("const it = { title: undefined, shapes: undefined, draw() {} }; it.it = it; it");
    assert_eq!(drawing, Drawing { title: None, shapes: Vec::new() });
}

#[test]
fn a_mismatch_names_its_path() {
    assert_eq!(
        refusal::<Drawing>("({ shapes: ['Point', { Box: { width: 'wide' } }] })"),
        r#"value.shapes[1].Box.width: invalid type: string "wide", expected u8"#
    );
    assert_eq!(refusal::<Vec<(u8, u8)>>("[[1, 2, 3]]"), "value[0]: it has 3 elements, and the type takes 2");
    assert!(refusal::<Shape>("({ Circle: 1, Point: null })").contains("exactly one key"));
    assert!(
        refusal::<Drawing>(r"({ title: 'a\ud800' })")
            .starts_with("value.title: the string has the lone surrogate U+D800")
    );
    assert!(refusal::<serde_json::Value>(r"({ '\udc00': 1 })").contains("lone surrogate U+DC00"));
    assert!(refusal::<u8>("'x'.repeat(1e5)").len() < 1000);
}

#[test]
fn a_cycle_is_refused_and_a_shared_part_is_copied() {
    let cycle = refusal::<serde_json::Value>("const a = { list: [] }; a.list.push({ a }); a");
    assert_eq!(cycle, "value.list[0].a: it is an object that contains itself");
    assert_eq!(read::<Vec<Vec<u8>>>("const a = [1]; [a, a]"), [[1], [1]]);
}

#[test]
fn nesting_ends_in_an_error_and_not_in_a_stack_overflow() {
    struct Endless;
    impl Serialize for Endless {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            [Endless].serialize(serializer)
        }
    }
    #[derive(Debug, Deserialize)]
    struct Wrapper(#[expect(dead_code)] Option<Box<Wrapper>>);

    let test = || {
        let nested = |depth| format!("let a = 1; for (let i = 0; i < {depth}; i++) a = [a]; a");
        let ends = "[0]".repeat(8);
        let too_deep = format!("value{ends} … {ends}: it is nested more than 256 levels deep");
        let deepest: Nest = read(&nested(256));
        Agent::new().to_value(&deepest).unwrap();
        assert_eq!(refusal::<Nest>(&nested(257)), too_deep);
        assert_eq!(refusal::<serde_json::Value>(&nested(50_000)), too_deep);
        assert_eq!(Agent::new().to_value(&Endless).unwrap_err().to_string(), format!("Cannot convert {too_deep}"));
        let error = read_in::<Wrapper>(&mut Agent::new(), "1").unwrap_err();
        assert_eq!(error.exception().unwrap().name(), Some("RangeError"));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_getter_that_throws_gives_its_own_exception() {
    let error = read_in::<Vec<Drawing>>(&mut Agent::new(), "[{ get title() { throw 7 } }]").unwrap_err();
    assert_eq!(error.thrown().unwrap().value.as_number(), Some(7.0));
}

#[test]
fn conversions_keep_every_limit() {
    struct Counting;
    impl Serialize for Counting {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(0u64..)
        }
    }
    assert_every_limit_holds(|agent| agent.to_value(&Counting).map(drop));
    for script in [
        "Array(2 ** 32 - 1)",
        "let a = []; for (let i = 0; i < 99; i++) a = [a, a]; a",
        "({ get a() { for (const all = []; ; ) all.push({}) } })",
    ] {
        assert_every_limit_holds(|agent| read_in::<serde_json::Value>(agent, script).map(drop));
    }

    let mut agent = Agent::builder().limits(Limits { max_memory: 1 << 20, ..Limits::default() }).build();
    for result in [
        agent.to_value(&"x".repeat(2 << 20)).map(drop),
        agent.to_value(&ByteBuf::from(vec![0; 2 << 20])).map(drop),
        read_in::<Vec<String>>(&mut agent, "Array(100).fill('x'.repeat(1e5))").map(drop),
    ] {
        assert!(matches!(result, Err(Error::Halted(Halt::MemoryLimit))));
    }
    assert_eq!(read_in::<u8>(&mut agent, "1").unwrap(), 1);
}
