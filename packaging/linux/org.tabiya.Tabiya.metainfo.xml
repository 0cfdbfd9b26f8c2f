<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.tabiya.Tabiya</id>
  <name>Tabiya</name>
  <summary>Play, review and keep your chess games</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT OR Apache-2.0</project_license>
  <description>
    <p>
      Tabiya is a chess app for the whole loop of getting better: play a friend or the computer,
      see what went wrong, understand why, and keep the game. It works offline with no set-up.
    </p>
    <ul>
      <li>A computer opponent from beginner to full strength</li>
      <li>Game review that marks mistakes and shows better moves</li>
      <li>Variations, comments and arrows, saved as ordinary PGN</li>
      <li>Playable by keyboard alone, and with a screen reader</li>
    </ul>
  </description>
  <launchable type="desktop-id">tabiya.desktop</launchable>
  <provides>
    <binary>tabiya</binary>
    <binary>tabiya-cli</binary>
    <mediatype>application/vnd.chess-pgn</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
