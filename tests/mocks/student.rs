//! A student's program for `profile=student`: it plays the first legal move, or its argument if it has one.

fn main() {
    let fixed = std::env::args().nth(1);
    let mut lines = std::io::stdin().lines().map_while(Result::ok);
    while let (Some(_position), Some(legal)) = (lines.next(), lines.next()) {
        println!("move {}", fixed.as_deref().or(legal.split(' ').next()).unwrap_or_default());
    }
}
