<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:fonts xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:font w:name="Georgia"><w:family w:val="roman"/><w:pitch w:val="variable"/></w:font>
</w:fonts>
