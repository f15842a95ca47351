@param dev.keelson.console.page.Badge badge

<span class="badge ${badge.tone()}">${badge.text()}</span>
