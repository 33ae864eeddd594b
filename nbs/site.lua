-- A Quarto filter for what differs between the repository and the site.

-- nbdev links a name in backticks to the anchor of its definition, which is here its source.
function CodeBlock(block)
  local anchors, class = {}, nil
  for line in block.text:gmatch("[^\n]+") do
    local name, method = line:match("^class ([%w_]+)") or line:match("^def ([%w_]+)"), line:match("^    def ([%w_]+)")
    if name then class = line:match("^class ([%w_]+)") end
    name = name or (class and method and class .. "." .. method)
    if name then table.insert(anchors, '<span id="' .. name:lower() .. '"></span>') end
  end
  return #anchors > 0 and { pandoc.RawBlock("html", table.concat(anchors)), block } or nil
end

-- The manual's links are written for the repository, where `docs` stands beside `nbs` and the changelog.
function Link(link)
  link.target = link.target:gsub("^%.%./nbs/", "../")
  link.target = link.target:gsub("^[./]*([A-Z]+%.md)", "https://github.com/stlit/stlit/blob/main/%1")
  return link
end
