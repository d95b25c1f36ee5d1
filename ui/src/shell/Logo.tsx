/** A stage's arch, with the cue light on. */
export function Logo({ size = 24 }: { size?: number }) {
  return (
    <svg width={size} height={size} viewBox="0 0 24 24" role="img" aria-label="Greenroom">
      <path
        d="M5 20.5V11a7 7 0 0 1 14 0v9.5M2.5 20.5h19"
        fill="none"
        stroke="currentColor"
        strokeWidth="2"
        strokeLinecap="round"
      />
      <circle cx="12" cy="11.5" r="2.8" fill="var(--cue)" />
    </svg>
  );
}
