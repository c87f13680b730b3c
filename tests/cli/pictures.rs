//! `-o` with `.png` and `.gif`.

use std::fs::File;
use std::io::BufReader;

use crate::Folder;

/// The width, the height, and the red, green and blue of each pixel.
fn png(folder: &Folder, arguments: &str) -> (u32, u32, Vec<u8>) {
    folder.lichen(&format!("run {arguments} -o out.png --force")).ends(0, "Saved");
    let mut decoder =
        png::Decoder::new(BufReader::new(File::open(folder.path("out.png")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height, pixels)
}

pub fn gif_frames(folder: &Folder) -> Vec<gif::Frame<'static>> {
    let decoder = gif::Decoder::new(File::open(folder.path("out.gif")).unwrap()).unwrap();
    decoder.into_iter().map(Result::unwrap).collect()
}

fn live_pixels(frame: &gif::Frame) -> usize {
    frame.buffer.iter().filter(|&&ink| ink > 0).count()
}

#[test]
fn a_png_is_the_last_generation_of_the_whole_world() {
    let folder = Folder::new();
    let (width, height, pixels) = png(&folder, "sample.ca -n 1 --scale 1 --palette plain");
    assert_eq!((width, height), (6, 10));
    let black = pixels.chunks(3).enumerate().filter(|(_, pixel)| *pixel == [0; 3]);
    let black: Vec<_> = black.map(|(index, _)| (index % 6, index / 6)).collect();
    assert_eq!(black, [(3, 2), (3, 3), (3, 4)]);

    let size = |arguments| Some(png(&folder, arguments)).map(|(w, h, _)| (w, h)).unwrap();
    assert_eq!(size(""), (960, 640));
    assert_eq!(size("sample.ca --scale 5 --grid"), (31, 51));
    assert_eq!(size("glider.rle -n 400 --scale 2"), (10, 10));
    assert_eq!(size("--edges plane --place none --scale 1"), (3, 3));
}

#[test]
fn a_gif_has_n_plus_one_frames_and_holds_a_travelling_pattern() {
    let folder = Folder::new();
    let summary = folder.summary("glider.rle -n 20 -d 50 --scale 2 -o out.gif");
    assert_eq!(summary["generation"], 20);
    let frames = gif_frames(&folder);
    assert_eq!(frames.len(), 21);
    for frame in frames {
        assert_eq!((frame.width, frame.height, frame.delay, live_pixels(&frame)), (20, 20, 5, 20));
    }
}

#[test]
fn calm_is_on_under_birth_0_and_can_be_turned_off() {
    let folder = Folder::new();
    for (option, lit) in [("", 0), ("--calm off", 16)] {
        folder
            .summary(&format!("--rule B0/S -r 4 -c 4 -n 1 --scale 1 -o out.gif --force {option}"));
        assert_eq!(live_pixels(&gif_frames(&folder)[1]), lit);
    }
}

#[test]
fn why_enlarges_the_cells_and_adds_a_key() {
    let folder = Folder::new();
    let (width, height, _) = png(&folder, "-r 10 -c 20 --place glider@2,2 --why");
    assert!(width == 960 && (500..560).contains(&height), "{width} x {height}");
    folder.lichen("run --why --scale 4 -o a.png").ends(2, "--why needs a --scale of 14 or more");
    folder.lichen("run --why -o a.rle").ends(2, "--why is for pictures");
}

#[test]
fn a_loop_is_one_period_of_what_there_is_at_the_end() {
    let folder = Folder::new();
    let gun = "run --edges plane --place gosper@0,0 --loop --scale 1";
    folder.lichen(&format!("{gun} -n 7 -o out.gif")).ends(0, "The loop has 30 frames");
    assert_eq!(gif_frames(&folder).len(), 30);
    folder.lichen(&format!("{gun} -o a.png")).ends(2, "--loop is only for a GIF");
    folder.lichen("run --place diehard@9,9 --loop -o a.gif").ends(1, "Dies at generation 130");
    assert!(!folder.path("a.gif").exists());
}
