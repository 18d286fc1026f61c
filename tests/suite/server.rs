//! `chipfire play`, over a socket of this machine.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::support::{program, run};

struct Server {
    child: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Server {
    fn start(options: &str) -> Self {
        let mut child = program(&format!("play --port 0 --no-open {options}")).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let host =
            line.trim().strip_prefix("The playground is at http://").unwrap().replace('/', "");
        Self { child, host }
    }

    /// HTTP/1.0, whose replies come in no chunks.
    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{start} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        // A request that is refused may be cut off.
        _ = stream.write_all((head.replace("HOST", &self.host) + body).as_bytes());
        stream
    }

    fn reply(&self, start: &str, headers: &str, body: &str) -> String {
        let mut reply = Vec::new();
        _ = self.send(start, headers, body).read_to_end(&mut reply);
        String::from_utf8(reply).unwrap()
    }

    fn lines(&self, route: &str, request: &str) -> Vec<Value> {
        let reply = self.reply(&format!("POST /{route}"), OWN, request);
        let body = reply.split_once("\r\n\r\n").unwrap().1;
        body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

const OWN: &str = "Host: HOST\r\nOrigin: http://HOST\r\nContent-Type: application/json\r\n";

fn status(reply: &str) -> &str {
    &reply[9..12]
}

/// Takes far more time and memory than any test has.
fn endless() -> String {
    let position = format!(
        "{0} {1} {0}",
        ["-"; 10].join(" "),
        Vec::from_iter((1..=21).map(|n| n.to_string())).join(",")
    );
    json!({ "odds": position }).to_string()
}

#[test]
fn it_serves_its_own_files_and_no_others() {
    let server = Server::start("");
    assert!(server.host.starts_with("127.0.0.1:"));
    let page = server.reply("GET /", "Host: HOST\r\n", "");
    assert!(status(&page) == "200" && page.contains("<title>chipfire</title>"));
    assert!(page.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    assert!(!page.contains("unsafe-") && page.contains("nosniff"));
    assert!(server.reply("GET /shell/app.js", "Host: HOST\r\n", "").contains("text/javascript"));
    let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/odds.svg");
    for path in [
        "/../docs/odds.svg",
        "/%2e%2e/docs/odds.svg",
        "/..\\docs\\odds.svg",
        on_disk,
        "/engine/types.d.ts",
    ] {
        let reply = server.reply(&format!("GET {path}"), "Host: HOST\r\n", "");
        assert!(["400", "404"].contains(&status(&reply)), "{path}");
    }
}

#[test]
fn it_answers_only_its_own_page() {
    let server = Server::start("");
    let port = server.host.rsplit(':').next().unwrap();
    let localhost = OWN.replace("HOST", &format!("localhost:{port}"));
    for (headers, expected) in [
        (OWN.to_owned(), "200"),
        (localhost, "200"),
        (OWN.replace("HOST", &format!("other.example:{port}")), "403"),
        (OWN.replace("HOST", "127.0.0.1:1"), "403"),
        (OWN.replace("Host: HOST\r\n", ""), "403"),
        (OWN.replace("http://HOST", "http://other.example"), "403"),
        (OWN.replace("http://HOST", "http://HOST.other.example"), "403"),
        (OWN.replace("http://HOST", "null"), "403"),
        (OWN.replace("application/json", "text/plain"), "415"),
    ] {
        assert_eq!(
            status(&server.reply("POST /ask", &headers, r#"{"catalog":null}"#)),
            expected,
            "{headers}"
        );
    }
    assert_eq!(status(&server.reply("GET /", "Host: other.example\r\n", "")), "403");
}

#[test]
fn each_request_has_caps_and_bad_ones_get_a_message() {
    // So little time that no machine fills the memory first.
    let server = Server::start("--time-limit 0.02");
    assert_eq!(status(&server.reply("POST /ask", OWN, &" ".repeat((2 << 20) + 1))), "413");
    for request in ["", "{", r#"{"view":1}"#, r#"{"verify":{}}"#, &"[".repeat(100_000)] {
        assert!(
            server.lines("ask", request)[0]["error"].as_str().unwrap().contains("cannot be read")
        );
    }
    assert_eq!(server.lines("think", &endless()).last().unwrap()["limit"], "time");
    let small = Server::start("--memory-limit 20M");
    assert_eq!(small.lines("think", &endless()).last().unwrap()["limit"], "memory");
}

/// A long search, once it has reported its progress.
fn heavy_hint(server: &Server) -> TcpStream {
    let board = "1110001/1101000/1111111/1111001/1111100/1110000/1100111";
    let rules = json!({"capacity": 1, "moves": [{"name": "jump", "change": [-1, -1, 1]}]});
    let goal = json!({"kind": "finish", "square": "f4"});
    let setup = json!({"room": "solitaire", "board": board, "rules": rules, "goal": goal});
    let hint = json!({"hint": {"game": {"setup": setup, "moves": []}, "is_whole": false}});
    let search = server.send("POST /think", OWN, &hint.to_string());
    let mut lines = BufReader::new(&search).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with(r#"{"progress":{"stage":"#)));
    search
}

#[test]
fn searches_report_progress_hold_up_no_light_work_and_end_when_the_page_hangs_up() {
    let server = Server::start("--threads 1 --time-limit 100000");
    let light = r#"{"par":{"position":"3 2 1"}}"#;
    // Each round takes every turn, and hangs up at its end.
    for _ in 0..3 {
        let _working = [(); 4].map(|()| heavy_hint(&server));
        for route in ["ask", "think"] {
            assert_eq!(server.lines(route, light).last().unwrap()["reply"], 2);
        }
    }
}

#[test]
fn the_surface_is_as_it_was() {
    use snapbox::{assert_data_eq, file};
    let server = Server::start("");
    let mut lines = String::new();
    for start in ["GET /", "GET /ask", "POST /", "POST /ask", "POST /think", "POST /other"] {
        lines +=
            &format!("{start}: {}\n", status(&server.reply(start, OWN, r#"{"catalog":null}"#)));
    }
    // The refusal of an unknown request lists the known ones.
    let refusal = server.lines("ask", r#"{"":null}"#)[0]["error"].as_str().unwrap().to_owned();
    let names = refusal.split_once("one of ").unwrap().1.split(" at line").next().unwrap();
    lines.extend(names.split(", ").map(|name| format!("request {name}\n")));
    assert_data_eq!(lines, file!["../surface/server.txt"].raw());
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start("");
    let port = server.host.rsplit(':').next().unwrap();
    let second = run(&format!("play --no-open --port {port}"));
    assert!(second.code == 2 && second.stderr.contains(&format!("cannot listen on port {port}")));
}
