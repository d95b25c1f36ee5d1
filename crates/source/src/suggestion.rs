//! "Did you mean".

/// The candidate that `word` most likely misspells or shortens, if any is close.
pub fn did_you_mean<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let lower = word.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref() != word)
        .filter_map(|candidate| Some((distance(&lower, &candidate.as_ref().to_lowercase())?, candidate)))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

fn distance(word: &str, candidate: &str) -> Option<usize> {
    let tolerated = (word.len() / 3).max(1);
    let gap = word.len().abs_diff(candidate.len());
    let (shorter, longer) = if word.len() < candidate.len() { (word, candidate) } else { (candidate, word) };
    if shorter.len() >= 4 && gap <= 2 * shorter.len() && longer.contains(shorter) {
        return Some(gap);
    }
    (gap <= tolerated).then(|| strsim::osa_distance(word, candidate)).filter(|&edits| edits <= tolerated)
}
