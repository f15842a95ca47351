@param dev.keelson.console.page.Words.Badge badge

<span class="badge ${badge.tone()}">${badge.text()}</span>
