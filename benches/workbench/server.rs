//! A running `ifsim serve`, and a client plain enough to send what a browser would not. The tests use it too.

use serde_json::Value as Json;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// It stops when it is dropped.
pub struct Server {
    pub process: Child,
    pub port: u16,
    /// To follow a path.
    pub token: String,
}

/// Dropping it hangs up.
pub struct Response {
    pub status: u16,
    pub head: Vec<String>,
    pub body: BufReader<TcpStream>,
}

impl Server {
    pub fn start(serve: &mut Command) -> Self {
        let home = env!("CARGO_TARGET_TMPDIR");
        let process =
            serve.envs([("HOME", home), ("USERPROFILE", home)]).stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Self { process, port: 0, token: String::new() };
        let greeting = BufReader::new(server.process.stdout.as_mut().unwrap()).lines().next();
        let greeting = greeting.expect("the server says where it is").unwrap();
        let (_, address) = greeting.split_once("http://127.0.0.1:").expect(&greeting);
        let (port, token) = address.split_once('/').expect(&greeting);
        server.token = token.into();
        server.port = port.parse().unwrap();
        server
    }

    /// `request` is a method and a path. In HTTP/1.0 a body comes plain, and ends with its connection.
    pub fn send(&self, request: &str, headers: &[&str], body: &str) -> Response {
        let mut socket = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        socket.write_all(format!("{request} HTTP/1.0\r\n{headers}\r\n{body}").as_bytes()).unwrap();
        let mut body = BufReader::new(socket);
        let head: Vec<_> =
            body.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        Response { status: head[0].split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    pub fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}", self.port)
    }

    /// Asks as the page does.
    pub fn post(&self, name: &str, query: &Json) -> Response {
        let query = query.to_string();
        let headers =
            [&self.host(), "Content-Type: application/json", &format!("Content-Length: {}", query.len())];
        self.send(&format!("POST /api/{name}{}", self.token), &headers, &query)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

impl Response {
    /// What the events with this key hold, as they come.
    pub fn events(&mut self, key: &str) -> impl Iterator<Item = Json> {
        let events =
            (&mut self.body).lines().map(|line| serde_json::from_str::<Json>(&line.unwrap()).unwrap());
        events.filter_map(move |event| event.get(key).cloned())
    }
}
